package dev.truesize.read.jvm.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.InvokeInstruction;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowTest {
    /** A wrong count of slots for any instruction would empty the stack, or make two paths disagree on its height. */
    @Test
    void everyCallOfAReleasedJarIsReached() {
        long calls = 0;
        for (ClassModel model : ClassFiles.read(List.of(Tools.corpus("jna"), Tools.corpus("jline-terminal")))
                .all()) {
            for (MethodModel method : model.methods()) {
                List<MemberRef> written = method.code().stream()
                        .flatMap(CodeModel::elementStream)
                        .filter(InvokeInstruction.class::isInstance)
                        .map(call -> MemberRef.of(((InvokeInstruction) call).method()))
                        .toList();
                if (!written.isEmpty()) {
                    assertThat(Flow.of(method).invocations())
                            .map(invocation -> invocation.call().method())
                            .as("%s", MemberRef.of(method))
                            .containsSubsequence(written);
                }
                calls += written.size();
            }
        }
        assertThat(calls).isGreaterThan(5000);
    }

    @Test
    void aValueIsKnownOnlyWhereAllPathsAgreeAndItsTreeStaysSmall(@TempDir Path folder) {
        Tools.write(folder.resolve("src/A.java"), """
                class A {
                    static void use(String same, long wide, String chosen, String doubled) {}
                    static void run(boolean flag, String text) {
                        String same = "a", chosen = "b";
                        long wide = 7;
                        if (flag) { chosen = "c"; }
                        %s
                        use(same, wide, chosen, text);
                    }
                }
                """.formatted("text = text.concat(text);".repeat(200)));
        MethodModel run = ClassFiles.read(List.of(Tools.javac(folder.resolve("src"))))
                .resolve(new MemberRef("A", "run", "(ZLjava/lang/String;)V"))
                .orElseThrow();

        List<Expression> operands = Flow.of(run).invocations().getLast().call().operands();

        assertThat(operands)
                .startsWith(new Expression.Constant("a"), new Expression.Constant(7L), Expression.unknown());
        assertThat(operands.getLast().dependsOnParameters()).isTrue();
        assertThat(operands.getLast().size()).isLessThanOrEqualTo(Frame.MAX_NODES);
    }
}
