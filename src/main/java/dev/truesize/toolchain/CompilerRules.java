package dev.truesize.toolchain;

import dev.truesize.target.Abi;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks a clang which rules it follows, where its version number or its flags do not plainly tell. */
public final class CompilerRules {
    private static final String QUESTIONS = """
        int truesize_bit_int = _Alignof(_BitInt(128));
        #if defined(__AVX512F__)
        int truesize_register = 64;
        #elif defined(__AVX__)
        int truesize_register = 32;
        #else
        int truesize_register = 16;
        #endif
        """;

    private final Workspace workspace;
    private final Map<List<String>, String> answers = new HashMap<>();

    CompilerRules(Workspace workspace) {
        this.workspace = workspace;
    }

    /** {@code assumed}, corrected by what this clang says under these flags. Each new set of flags costs one run of clang. */
    public Abi ask(Path clang, Abi assumed, List<String> flags) {
        List<String> command = new ArrayList<>(List.of(
                clang.toString(), "--target=" + assumed.target().triple(), "-w", "-S", "-emit-llvm", "-o", "-"));
        command.addAll(machineFlags(flags));
        String assembly = answer(command);
        return new Abi(
                assumed.target(),
                assumed.compiler().withWideBitIntAlignedTo16(value("truesize_bit_int", assembly) == 16),
                assumed.flags().withVectorRegisterSize(value("truesize_register", assembly)));
    }

    /** The flags that can choose a processor or its features. */
    public static List<String> machineFlags(List<String> flags) {
        return flags.stream()
                .filter(flag -> flag.startsWith("-m") && !flag.equals("-mllvm") && !flag.contains("-version-min="))
                .toList();
    }

    private synchronized String answer(List<String> command) {
        return answers.computeIfAbsent(command, _ -> {
            Child.Result result = workspace.run(Stream.concat(
                            command.stream(),
                            Stream.of(workspace.write("rules.c", QUESTIONS).toString()))
                    .toList());
            if (!result.succeeded()) {
                throw new ToolException(command.getFirst() + " failed: " + result.complaint());
            }
            return result.output();
        });
    }

    private static int value(String name, String assembly) {
        Matcher value =
                Pattern.compile("@" + name + " = [a-z_ ]*i32 (\\d{1,4})").matcher(assembly);
        if (!value.find()) {
            throw new ToolException(
                    "the compiler did not say which rules it follows; was it told to emit something else?");
        }
        return Integer.parseInt(value.group(1));
    }
}
