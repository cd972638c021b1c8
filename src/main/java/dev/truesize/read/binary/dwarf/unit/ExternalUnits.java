package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MappedFiles;
import dev.truesize.read.binary.container.ObjectFile;
import dev.truesize.read.binary.container.Part;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows the skeleton units of one object to the files that hold their entries: .dwo files or a .dwp package for split DWARF,
 * and modules or precompiled headers for clang's {@code -gmodules}. A file counts only if it holds the skeleton's id.
 */
final class ExternalUnits {
    private final Dwarf dwarf;
    private final Part.Place object;
    private final Set<Skeleton> followed = new HashSet<>();
    private final List<Unread> unread = new ArrayList<>();

    /** Every precompiled header has the same id, so the name is needed too. */
    private record Skeleton(long id, String file) {}

    ExternalUnits(Dwarf dwarf, Part.Place object) {
        this.dwarf = dwarf;
        this.object = object;
    }

    List<Unread> unread() {
        return unread;
    }

    /** Returns the units that the skeletons among these units stand for. A module may hold more skeletons. */
    List<UnitIndex> follow(List<UnitIndex> units) {
        List<UnitIndex> skeletons = units.stream()
                .filter(unit -> unit.isSkeleton() && followed.add(new Skeleton(unit.id(), unit.externalFile())))
                .toList();
        List<UnitIndex> found = new ArrayList<>();
        Set<Long> packaged = new HashSet<>();
        Path dwp = Path.of(object.file() + ".dwp");
        String packageFault = "";
        if (!skeletons.isEmpty()
                && units.getFirst().unit.source.role() != DwarfUnit.Role.EXTERNAL
                && Files.isRegularFile(dwp)) {
            try {
                found.addAll(open(dwp, skeletons));
                found.forEach(unit -> packaged.add(unit.id()));
                packageFault = ", and " + dwp + " lacks it";
            } catch (InputException e) {
                packageFault = ", and " + dwp + " is of no use: " + e.getMessage();
            }
        }
        for (UnitIndex skeleton : skeletons) {
            if (!packaged.contains(skeleton.id())) {
                found.addAll(follow(skeleton, packageFault));
            }
        }
        return found;
    }

    private List<UnitIndex> follow(UnitIndex skeleton, String packageFault) {
        String name = skeleton.externalFile();
        Path stated =
                Path.of(skeleton.root.string(Attribute.COMPILATION_FOLDER)).resolve(name);
        String fault = "it is missing";
        // A build that was moved keeps its files beside the object, or where they lay from the object's folder.
        for (Path file : new LinkedHashSet<>(List.of(
                stated,
                object.file().resolveSibling(name),
                object.file().resolveSibling(String.valueOf(stated.getFileName()))))) {
            try {
                if (Files.isRegularFile(file)) {
                    return open(file, List.of(skeleton));
                }
            } catch (InputException e) {
                fault = String.valueOf(e.getMessage());
            }
        }
        unread.add(new Unread.File(
                new Location(stated.toString(), 0),
                object.location() + " keeps debug information in it, but " + fault + packageFault
                        + ". Build it again"));
        return List.of();
    }

    /** Refuses a file from another build. Type units bear no id, so with those every other unit has to match. */
    private List<UnitIndex> open(Path file, List<UnitIndex> skeletons) {
        Map<Long, UnitIndex> byId = new HashMap<>();
        skeletons.forEach(skeleton -> byId.put(skeleton.id(), skeleton));
        List<UnitIndex> units = DamageException.refusing(
                () -> dwarf.open(ObjectFile.open(MappedFiles.map(file)).splitSections(), DwarfUnit.Role.EXTERNAL));
        List<UnitIndex> kept = units.stream()
                .filter(unit -> unit.unit.isTypeUnit() || unit.isSkeleton() || byId.containsKey(unit.id()))
                .toList();
        if (kept.stream().allMatch(unit -> unit.unit.isTypeUnit() || unit.isSkeleton())
                || (kept.size() < units.size() && kept.stream().anyMatch(unit -> unit.unit.isTypeUnit()))) {
            throw new InputException("it is from another build");
        }
        kept.stream().filter(unit -> !unit.unit.isTypeUnit()).forEach(unit -> unit.skeleton = byId.get(unit.id()));
        return kept;
    }
}
