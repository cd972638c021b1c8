package dev.truesize.read.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a record's {@code #pragma pack} from the text above it, where that leaves no doubt. This spares most C a
 * {@link PragmaProbe}.
 */
final class NearbyPragmas {
    private static final long UNKNOWN = -1;
    private static final Pattern DIRECTIVE = Pattern.compile("\\s*#\\s*([a-z]+)\\s*(.*)");
    private static final Pattern OF_PACKING = Pattern.compile("pack|options|align|\\\\");
    private static final Pattern SETS_PACK =
            Pattern.compile("pack\\s*\\(\\s*(?:push\\s*,\\s*(?:[A-Za-z_]\\w*\\s*,\\s*)?)?(1|2|4|8|16)\\s*\\)\\s*");
    private static final Pattern CALLS_PACK = Pattern.compile("\\bpack\\s*[(\\\\]");

    private final TranslationUnit source;

    /** For each file, the packing from each offset on. */
    private final Map<String, NavigableMap<Integer, Long>> byFile = new HashMap<>();

    /** Whether a macro could set the packing, with {@code _Pragma}, at a place where the text does not show it. */
    private boolean mayBeHidden;

    /** The packing at an {@code #if}, and how many changes came before it. */
    private record Branch(long pack, int changes) {}

    NearbyPragmas(TranslationUnit source, List<String> flags) {
        this.source = source;
        mayBeHidden = flags.stream().anyMatch(flag -> CALLS_PACK.matcher(flag).find());
        source.filesCalling("pack").forEach(path -> byFile.put(path, read(path)));
    }

    /** Empty if there is any doubt. */
    OptionalLong packAt(TranslationUnit.Place place) {
        Map.Entry<Integer, Long> last =
                byFile.getOrDefault(place.path(), new TreeMap<>()).floorEntry(place.offset());
        return mayBeHidden || last == null || last.getValue() == UNKNOWN
                ? OptionalLong.empty()
                : OptionalLong.of(last.getValue());
    }

    /** Which branches were taken is not known. But where a record was parsed, so were the lines that lead straight to it. */
    private NavigableMap<Integer, Long> read(String path) {
        NavigableMap<Integer, Long> packs = new TreeMap<>();
        Deque<Branch> branches = new ArrayDeque<>();
        long pack = UNKNOWN;
        int changes = 0;
        int offset = 0;
        for (String line :
                CText.withoutComments(source.bytes(path).replace('\r', '\n')).split("\n", -1)) {
            offset += line.length() + 1;
            Matcher directive = DIRECTIVE.matcher(line);
            String word = directive.matches() ? directive.group(1) : "";
            mayBeHidden |= !word.equals("pragma")
                    && line.contains("pack")
                    && CALLS_PACK.matcher(line).find();
            if (word.startsWith("if")) {
                branches.push(new Branch(pack, changes));
            } else if (word.startsWith("el")) {
                pack = branches.isEmpty() ? UNKNOWN : branches.element().pack();
            } else if (word.equals("endif")) {
                pack = !branches.isEmpty() && branches.pop().changes() == changes ? pack : UNKNOWN;
            } else if (word.equals("include")
                    || word.equals("import")
                    || (word.equals("pragma")
                            && OF_PACKING.matcher(directive.group(2)).lookingAt())) {
                Matcher sets = SETS_PACK.matcher(directive.group(2));
                pack = sets.matches() ? Long.parseLong(sets.group(1)) : UNKNOWN;
                changes++;
            }
            if (!word.isEmpty()) {
                packs.put(offset, pack);
            }
        }
        return packs;
    }
}
