package dev.truesize.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.input.Input;
import dev.truesize.input.Purpose;
import dev.truesize.input.ReadRequest;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlierReadsTest {
    @Test
    void aLaterRoundReadsOnlyTheFilesThatSeeAChange(@TempDir Path folder) {
        Path header = Tools.write(folder.resolve("inner.h"), "struct s { char a; long b; };");
        Tools.write(folder.resolve("outer.h"), "#include \"inner.h\"");
        Tools.write(folder.resolve("user.c"), "#include \"outer.h\"\nstruct s one;");
        Tools.write(folder.resolve("other.c"), "struct t { int i; };");
        ReadRequest request = ReadRequest.of(new Input.AtPath(folder), List.of());
        ReadRequest changed = request.withDrafts(Map.of(UserFiles.realPath(header), "struct s { long b; char a; };"));
        EarlierReads earlier = new EarlierReads();

        List<List<String>> rounds = Tools.with(toolchain -> List.of(request, changed, changed, request).stream()
                .map(round -> {
                    List<String> read = new CopyOnWriteArrayList<>();
                    new DeclarationReader(round, Purpose.REORDERING, earlier, toolchain, read::add)
                            .read(Targets.X86_64_LINUX);
                    return read;
                })
                .toList());

        assertThat(rounds.stream().map(List::size)).containsExactly(2, 1, 0, 1);
        assertThat(rounds.get(1).getFirst()).endsWith("user.c");
    }
}
