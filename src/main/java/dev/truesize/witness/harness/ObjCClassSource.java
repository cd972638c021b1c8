package dev.truesize.witness.harness;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.CSyntax;
import dev.truesize.model.Field;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.print.CSource;
import dev.truesize.model.print.Standalone;
import dev.truesize.witness.question.ObjCClassQuestion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes classes as Objective-C that needs no header, and none of the user's methods or libraries. */
public final class ObjCClassSource {
    /** {@code native/objects.c} takes this off again. */
    private static final String PREFIX = "Truesize_";

    private static final String ROOT = "__attribute__((objc_root_class)) ";

    private final Standalone standalone = new Standalone("truesize_");
    private final CSource source = new CSource();
    private final Map<String, String> runtimeNames = new HashMap<>();

    private ObjCClassSource() {}

    /** Each class must come after its superclass. */
    public static String of(List<ObjCClassQuestion> classes) {
        ObjCClassSource writer = new ObjCClassSource();
        classes.forEach(writer::define);
        return writer.source.text();
    }

    static String runtimeName(ObjCClassQuestion question) {
        return question.base() instanceof ObjCClassQuestion.Library ? question.name() : PREFIX + question.name();
    }

    private void define(ObjCClassQuestion question) {
        String name = runtimeName(question);
        runtimeNames.put(question.name(), name);
        List<Ivar> ivars = question.ivars().stream()
                .map(ivar -> new Ivar(standalone.of(ivar.field()), ivar.origin(), ivar.extension()))
                .toList();
        ivars.forEach(ivar -> source.define(ivar.field().type()));
        String head =
                switch (question.base()) {
                    case ObjCClassQuestion.Root _, ObjCClassQuestion.Library _ -> ROOT + "@interface " + name;
                    case ObjCClassQuestion.Seen seen ->
                        "@interface " + name + " : " + runtimeNames.get(seen.superclass());
                    case ObjCClassQuestion.PartlySeen partlySeen ->
                        "@interface " + name + " : " + declarePartly(partlySeen, question.name());
                };
        List<Field> synthesized = fields(ivars, ivar -> ivar.origin() == Ivar.Origin.SYNTHESIZED);
        StringBuilder properties = new StringBuilder();
        StringBuilder syntheses = new StringBuilder();
        for (int i = 0; i < synthesized.size(); i++) {
            String property = "truesize_" + runtimeNames.size() + "_" + i;
            properties
                    .append("@property(nonatomic) ")
                    .append(CSyntax.declare(synthesized.get(i).typeName(), property))
                    .append(";\n");
            syntheses.append("@synthesize %s = %s;\n"
                    .formatted(property, synthesized.get(i).name()));
        }
        source.append(
                head + block(fields(ivars, ivar -> ivar.origin() == Ivar.Origin.INTERFACE)) + properties + "@end");
        ivars.stream()
                .filter(ivar -> ivar.origin() == Ivar.Origin.EXTENSION)
                .collect(Collectors.groupingBy(
                        Ivar::extension, TreeMap::new, Collectors.mapping(Ivar::field, Collectors.toList())))
                .values()
                .forEach(extension -> source.append("@interface " + name + " ()" + block(extension) + "@end"));
        if (!(question.base() instanceof ObjCClassQuestion.Library)) {
            // The runtime may send +initialize, which a root class has to answer.
            source.append("@implementation " + name
                    + block(fields(ivars, ivar -> ivar.origin() == Ivar.Origin.IMPLEMENTATION)) + syntheses
                    + (question.base() instanceof ObjCClassQuestion.Root ? "+ (void)initialize {}\n" : "") + "@end\n");
        }
    }

    /** A second declaration that links to the same class, and shows the compiler less of it. */
    private String declarePartly(ObjCClassQuestion.PartlySeen partlySeen, String subclass) {
        String view = "TruesizeView_" + subclass;
        String seen = " {\n    char truesize_seen[" + partlySeen.bytes() + "];\n}\n@end";
        if (partlySeen.superclass().equals(partlySeen.root())) {
            source.append(ROOT + alias(partlySeen.root()) + view + seen);
        } else {
            source.append(ROOT + alias(partlySeen.root()) + "TruesizeRoot_" + subclass + " @end");
            source.append(alias(partlySeen.superclass()) + view + " : TruesizeRoot_" + subclass + seen);
        }
        return view;
    }

    private String alias(String className) {
        return "__attribute__((objc_runtime_name(" + CSyntax.literal(requireNonNull(runtimeNames.get(className)))
                + "))) @interface ";
    }

    private static List<Field> fields(List<Ivar> ivars, Predicate<Ivar> wanted) {
        return ivars.stream().filter(wanted).map(Ivar::field).toList();
    }

    private static String block(List<Field> fields) {
        return fields.isEmpty()
                ? "\n"
                : " {\n"
                        + fields.stream()
                                .map(field -> CSyntax.member(field).indent(4))
                                .collect(joining()) + "}\n";
    }
}
