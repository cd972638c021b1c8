package dev.truesize.read.binary;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.binary.container.Bundles;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.Part;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Offers every part of some compiled files to every reader, and keeps the account. What no reader took, and what is for
 * another target than the rest of its archive or bundle, leaves as an {@link Unread}.
 */
public final class CompiledInput {
    private final List<TypeReader> readers;
    private final List<Result> results = new ArrayList<>();

    /** How far the readers got with a part. */
    private enum State {
        READ,
        NO_TYPES,
        REFUSED
    }

    /**
     * What became of a part.
     *
     * @param target null if the part could not be opened
     * @param loss why the part was not read, or why one of the readers refused it; null if nothing was lost
     */
    private record Result(
            Part part,
            @Nullable Target target,
            State state,
            @Nullable String loss) {
        Path file() {
            return part.place().file();
        }

        Path bundleOrFile() {
            return Bundles.around(file()).orElse(file());
        }

        boolean holds(Target wanted) {
            return state != State.REFUSED && wanted.equals(target);
        }

        /** The slices of one file go together, though a simulator's and a device's count as two systems. */
        boolean isOfOneSystemWith(Result other) {
            return file().equals(other.file())
                    || (target != null
                            && other.target() != null
                            && target.os() == other.target().os());
        }

        Optional<MachO> machO() {
            return part instanceof Part.Opened opened && opened.object() instanceof MachO image
                    ? Optional.of(image)
                    : Optional.empty();
        }
    }

    /** Refuses a file of which no part can be read, if the file {@code isNamed} or if no other can be read either. */
    public CompiledInput(List<Part> parts, Predicate<Path> isNamed, List<TypeReader> readers) {
        this.readers = readers;
        for (Part part : parts) {
            results.add(
                    switch (part) {
                        case Part.Opened opened -> offer(opened);
                        case Part.Unopened unopened -> new Result(part, null, State.REFUSED, unopened.reason());
                    });
        }
        Set<Path> readable = accepted().map(Result::file).collect(Collectors.toSet());
        for (Result result : results) {
            if (!readable.contains(result.file()) && (readable.isEmpty() || isNamed.test(result.file()))) {
                throw new InputException(result.part().place().location(), String.valueOf(result.loss()));
            }
        }
    }

    private Result offer(Part.Opened part) {
        boolean taken = false;
        String whyNoTypes = "it describes no type";
        List<String> refusals = new ArrayList<>();
        for (TypeReader reader : readers) {
            try {
                switch (DamageException.refusing(() -> reader.add(part))) {
                    case TypeReader.Outcome.Taken _ -> taken = true;
                    case TypeReader.Outcome.NoTypes none -> whyNoTypes = none.reason();
                    case TypeReader.Outcome.OtherKind _ -> {}
                }
            } catch (InputException e) {
                refusals.add(String.valueOf(e.getMessage()));
            }
        }
        if (!refusals.isEmpty()) {
            return new Result(part, part.target(), taken ? State.READ : State.REFUSED, refusals.getLast());
        }
        return new Result(part, part.target(), taken ? State.READ : State.NO_TYPES, taken ? null : whyNoTypes);
    }

    /** The targets that the input is meant for. A bundle is meant for the system of its outermost Mach-O file. */
    public List<Target> targets() {
        Map<Path, Result> mainFiles = new HashMap<>();
        accepted()
                .filter(result -> result.machO().isPresent())
                .sorted(Comparator.comparingInt(result -> result.file().getNameCount()))
                .forEach(result -> mainFiles.putIfAbsent(result.bundleOrFile(), result));
        List<Target> meant = accepted()
                .filter(result -> result.isOfOneSystemWith(mainFiles.getOrDefault(result.bundleOrFile(), result)))
                .map(result -> Objects.requireNonNull(result.target()))
                .toList();
        return Stream.concat(Targets.ALL.stream().filter(meant::contains), meant.stream())
                .distinct()
                .toList();
    }

    /** What all readers found for a target, and all that was lost. Refuses a target for which there is no code. */
    public TypeReader.Types read(Target target, Selection selection) {
        if (results.stream().noneMatch(result -> result.holds(target))) {
            throw new InputException("the compiled input holds no code for " + target + ", only for "
                    + targets().stream().map(Target::name).collect(Collectors.joining(" and ")));
        }
        List<TypeReader.Types> found =
                readers.stream().map(reader -> reader.read(target, selection)).toList();
        CompilerFigures figures = new CompilerFigures();
        found.forEach(types -> figures.putAll(types.figures()));
        List<ObjCClass> classes = joined(found, types -> types.declarations().classes());
        Set<String> classNames = classes.stream().map(ObjCClass::name).collect(Collectors.toSet());
        List<Unread> unread =
                new ArrayList<>(joined(found, types -> types.declarations().unread()));
        joined(found, TypeReader.Types::leftToOthers).stream()
                .filter(type -> !classNames.contains(type.name()))
                .forEach(unread::add);
        unread.addAll(unreadParts(target));
        return new TypeReader.Types(
                new Declarations(
                        joined(found, types -> types.declarations().records()),
                        classes,
                        joined(found, types -> types.declarations().swiftTypes()),
                        unread,
                        Symbols.NONE,
                        joined(found, types -> types.declarations().notes()),
                        TypeDetails.of(Stream.concat(
                                        Stream.of(TypeDetails.OF_BINARY),
                                        found.stream()
                                                .map(types ->
                                                        types.declarations().details()))
                                .toList())),
                List.of(),
                joined(found, TypeReader.Types::knownNames),
                figures,
                found.stream().anyMatch(TypeReader.Types::builtByGcc));
    }

    private List<Unread> unreadParts(Target target) {
        List<Target> meant = targets();
        Set<Path> bundlesAndFiles = new HashSet<>();
        Set<Location> withSlice = new HashSet<>();
        Set<UUID> inDsyms = new HashSet<>();
        for (Result result : results) {
            if (target.equals(result.target())) {
                bundlesAndFiles.add(result.bundleOrFile());
                withSlice.add(result.part().place().location());
            }
            if (result.state() == State.READ) {
                result.machO().flatMap(MachO::uuid).ifPresent(inDsyms::add);
            }
        }
        List<Unread> unread = new ArrayList<>();
        for (Result result : results) {
            Part.Place place = result.part().place();
            Target own = result.target();
            String loss = result.state() == State.NO_TYPES
                            && result.machO()
                                    .flatMap(MachO::uuid)
                                    .filter(inDsyms::contains)
                                    .isPresent()
                    ? null
                    : result.loss();
            if (target.equals(own)) {
                if (loss != null) {
                    unread.add(new Unread.File(place.location(), loss));
                }
            } else if (own != null
                    && bundlesAndFiles.contains(result.bundleOrFile())
                    && !withSlice.contains(place.location())) {
                unread.add(new Unread.File(place.locationWithSlice(), "it holds code for " + own + ", not " + target));
            } else if (own == null || !meant.contains(own)) {
                unread.add(new Unread.File(
                        place.locationWithSlice(),
                        Objects.toString(loss, "it holds code for " + own + ", not " + target)));
            }
        }
        return unread;
    }

    private Stream<Result> accepted() {
        return results.stream().filter(result -> result.state() != State.REFUSED);
    }

    private static <T> List<T> joined(List<TypeReader.Types> found, Function<TypeReader.Types, List<T>> list) {
        return found.stream().map(list).flatMap(List::stream).toList();
    }
}
