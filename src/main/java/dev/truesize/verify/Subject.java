package dev.truesize.verify;

import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Declarations;
import dev.truesize.model.ObjCClass;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Host;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that is under verification on one target.
 *
 * @param whole the prediction for all files together, in which each class has the superclass that it will run with
 */
record Subject(List<Study> studies, Prediction whole, ObjectStudy objects) {
    /** On a Mac, the sizes of framework classes come from its runtime. */
    static Subject of(
            Target target, List<SourceReader.Reading> readings, ObjCClassLayouts.Assumptions given, Host host) {
        return of(target, readings, LiveObjects.complete(given, SourceReader.merge(readings), target, host));
    }

    static Subject of(Target target, List<SourceReader.Reading> readings, ObjCClassLayouts.Assumptions assumptions) {
        Declarations merged = SourceReader.merge(readings);
        Set<String> classes = merged.classes().stream().map(ObjCClass::name).collect(Collectors.toSet());
        Prediction whole =
                Prediction.of(target, null, new Declarations(List.of(), merged.classes(), List.of()), assumptions);
        return new Subject(
                readings.stream()
                        .map(reading -> new Study(reading.keeping(classes)))
                        .toList(),
                new Prediction(whole.layouts(), whole.classes(), null, merged),
                new ObjectStudy(whole));
    }

    Target target() {
        return whole.target();
    }

    /** For whatever a compiler or the harness may have recorded. */
    List<Expectation> expectations() {
        return Stream.concat(
                        studies.stream().flatMap(study -> Stream.of(study.ofRecords(), study.ofClasses())),
                        objects.expectations().stream())
                .toList();
    }
}
