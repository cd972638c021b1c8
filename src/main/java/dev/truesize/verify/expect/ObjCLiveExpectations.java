package dev.truesize.verify.expect;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.layout.record.Alignment;
import dev.truesize.model.Field;
import dev.truesize.witness.question.Questions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** The classes that a runtime can build by itself with {@code class_addIvar}, and where it should place their ivars. */
final class ObjCLiveExpectations {
    private static final String TOLD =
            "the runtime is told the order of each class's ivars, and the parser's size for each";
    private static final long MAX_REQUEST = 1 << 20;

    private final Prediction prediction;
    private final CompilerFigures parsed;
    private final List<Questions.LiveClass> questions = new ArrayList<>();
    private final List<Expectation> expectations = new ArrayList<>();
    private final LeftOut leftOut = new LeftOut();

    ObjCLiveExpectations(Prediction prediction, CompilerFigures parsed) {
        this.prediction = prediction;
        this.parsed = parsed;
        Set<String> available = new HashSet<>();
        for (ObjCClassLayout layout : prediction.classes().all()) {
            ObjCClassLayout parent = layout.superclass();
            if (parent == null && layout.size() == prediction.target().pointerSize()) {
                available.add(layout.name());
            } else if (parent != null && available.contains(parent.name()) && isPlain(layout, parent)) {
                available.add(layout.name());
                ask(layout, parent);
            } else if (layout.declaration().listed()) {
                leftOut.add(
                        layout.name(), "class_addIvar knows no bit-fields, attributes or ivars that shift at run time");
            }
        }
    }

    Questions.Asked<Questions.LiveClass> questions() {
        return new Questions.Asked<>(questions, leftOut.notes());
    }

    List<Expectation> expectations() {
        return expectations;
    }

    private boolean isPlain(ObjCClassLayout layout, ObjCClassLayout parent) {
        return !layout.isExternal()
                && layout.slide() == 0
                && layout.compiledBase() == parent.size()
                && prediction.classes().request(layout) < MAX_REQUEST
                && layout.ivars().stream()
                        .map(ObjCClassLayout.Placed::compiled)
                        .allMatch(ivar -> ivar.field().name() != null
                                && !ivar.field().isBitField()
                                && ivar.bitSize() > 0
                                && ivar.alignment().source() == Alignment.Source.TYPE);
    }

    private void ask(ObjCClassLayout layout, ObjCClassLayout parent) {
        ObjCClassLayouts classes = prediction.classes();
        String name = layout.name();
        Figures expected = new Figures();
        List<Questions.LiveIvar> ivars = new ArrayList<>();
        for (ObjCClassLayout.Placed placed : layout.ivars()) {
            Field field = placed.ivar().field();
            ivars.add(new Questions.LiveIvar(field.label(), requireNonNull(parsed.of(field))));
            expected.putMember(name, field.label(), placed.compiled().bitOffset(), OptionalLong.empty());
        }
        // With GNU's runtime it is the compiler that rounds, and none is involved here.
        expected.put(
                name, Quantity.INSTANCE_SIZE, classes.hasAppleRuntime() ? classes.instanceSize(layout) : layout.size());
        long request = classes.hasAppleRuntime()
                ? classes.request(layout)
                : layout.size() + classes.assumptions().extraBytes();
        Questions.LiveClass question = new Questions.LiveClass(name, parent.name(), ivars);
        questions.add(question);
        expectations.add(Expectation.of(question.key(), layout, expected, request, List.of(TOLD), _ -> {}));
    }
}
