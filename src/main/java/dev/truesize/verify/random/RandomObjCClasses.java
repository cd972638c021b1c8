package dev.truesize.verify.random;

import dev.truesize.model.CSyntax;
import dev.truesize.model.Field;
import dev.truesize.model.print.CSource;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes class hierarchies that exercise every rule of ivar layout. One seed gives one sequence. */
public final class RandomObjCClasses {
    private static final List<String> PROPERTY_TYPES = List.of(
            "char",
            "short",
            "int",
            "long",
            "float",
            "double",
            "long double",
            "BOOL",
            "id",
            "Class",
            "SEL",
            "struct triple",
            "struct wide");

    private final Random random;
    private final RandomRecords members;
    private int names;

    public RandomObjCClasses(long seed, Target target, Dialect dialect) {
        this.random = new Random(seed);
        this.members = new RandomRecords(seed, target, dialect);
    }

    /** A file of this many hierarchies, each a paragraph of one to four classes. */
    public String source(int hierarchies) {
        CSource source = new CSource()
                .append("#import <objc/NSObject.h>")
                .append("struct triple { char bytes[3]; };")
                .append("struct wide { int numbers[3]; };");
        for (int i = 0; i < hierarchies; i++) {
            addHierarchy(source.append(""));
        }
        return source.text();
    }

    private void addHierarchy(CSource source) {
        // Half are of the kind that GNU's runtime can run too.
        boolean hidesIvars = random.nextBoolean();
        List<String> classes = new ArrayList<>();
        List<String> implementations = new ArrayList<>();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            String name = "C" + names++;
            String superclass = classes.isEmpty() ? "NSObject" : classes.get(random.nextInt(classes.size()));
            StringBuilder properties = new StringBuilder();
            StringBuilder syntheses = new StringBuilder();
            for (int i = hidesIvars ? random.nextInt(6) : 0; i > 0; i--) {
                String property = "p" + names++;
                properties.append("    @property(nonatomic, assign) %s %s;\n"
                        .formatted(PROPERTY_TYPES.get(random.nextInt(PROPERTY_TYPES.size())), property));
                syntheses.append(
                        switch (random.nextInt(10)) {
                            case 0 -> "    @dynamic " + property + ";\n";
                            case 1, 2 -> "    @synthesize " + property + ";\n";
                            default -> "";
                        });
            }
            source.append("@interface " + name + " : " + superclass + ivars(source, 5) + properties + "@end");
            for (int i = hidesIvars ? random.nextInt(3) : 0; i > 0; i--) {
                source.append("@interface " + name + " ()" + ivars(source, 3) + "@end");
            }
            implementations.add(
                    "@implementation " + name + (hidesIvars ? ivars(source, 3) : "\n") + syntheses + "@end");
            classes.add(name);
        }
        // A mixed order would meet the fault of clang 19 that gives two ivars one offset.
        (random.nextBoolean() ? implementations : implementations.reversed()).forEach(source::append);
    }

    private String ivars(CSource source, int bound) {
        StringBuilder block = new StringBuilder();
        boolean withBits = random.nextInt(4) == 0;
        for (int i = random.nextInt(bound); i > 0; i--) {
            Field field = withBits && random.nextBoolean() ? members.bitField() : members.member();
            source.define(field.type());
            block.append(CSyntax.member(field).indent(4));
        }
        return block.isEmpty() ? "\n" : " {\n" + block + "}\n";
    }
}
