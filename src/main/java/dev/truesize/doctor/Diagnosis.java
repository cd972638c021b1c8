package dev.truesize.doctor;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.malloc.Allocator;
import dev.truesize.read.DeclarationReader;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Clang;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.witness.live.HostAllocator;
import dev.truesize.witness.live.LiveObjCRuntime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What this machine has, and what it can prove with that.
 *
 * @param canCompile whether clang and libclang work, without which no source can be read
 * @param remedies commands that would add evidence
 */
public record Diagnosis(Map<String, String> tools, List<Reach> targets, List<String> remedies, boolean canCompile) {
    /** The evidence that one target can get here. */
    public record Reach(Target target, List<EvidenceKind> evidence, SystemHeaders headers, Execution execution) {}

    public static Diagnosis of(Toolchain toolchain) {
        Host host = toolchain.host();
        Map<String, String> tools = new LinkedHashMap<>();
        Set<String> remedies = new LinkedHashSet<>();
        tools.put("host", host.osName() + " on " + host.osArch());
        tools.put("JDK", Runtime.version() + ", " + System.getProperty("java.home"));
        boolean canCompile = findClang(toolchain, tools);
        if (!canCompile) {
            remedies.add(Clang.installCommand(host));
        }
        // The allocator and the runtime are looked for in this JVM's own process.
        Host real = Host.current();
        tools.put(
                "allocator",
                HostAllocator.detected().map(Allocator::name).orElse("unknown") + ", detected in this JVM");
        boolean hasRuntime = LiveObjCRuntime.of(real).isPresent();
        tools.put("Objective-C runtime", !hasRuntime ? "none" : real.isMac() ? "Apple's" : "GNU's");
        if (!hasRuntime) {
            remedies.add("apt-get install 'libobjc-*-dev'");
        }
        List<Reach> targets = Targets.ALL.stream()
                .map(target -> reach(target, toolchain, canCompile))
                .toList();
        for (Reach reach : targets) {
            if (reach.execution() instanceof Execution.Impossible impossible && impossible.remedy() != null) {
                remedies.add(impossible.remedy());
            }
        }
        targets.stream()
                .filter(reach -> reach.headers().kind() == SystemHeaders.Kind.NONE)
                .map(Reach::target)
                .collect(Collectors.groupingBy(
                        SystemHeaders::advice,
                        LinkedHashMap::new,
                        Collectors.mapping(Target::name, Collectors.joining(", "))))
                .forEach((advice, names) -> remedies.add("for the system headers of " + names + ", " + advice));
        if (canCompile && !Targets.ALL.stream().allMatch(toolchain::hasBackEnd)) {
            remedies.add("for the other back ends, set TRUESIZE_CLANG to LLVM's own clang"
                    + (host.isMac() ? " (brew install llvm)" : ""));
        }
        return new Diagnosis(tools, targets, List.copyOf(remedies), canCompile);
    }

    private static boolean findClang(Toolchain toolchain, Map<String, String> tools) {
        try {
            Clang clang = toolchain.clang();
            tools.put("clang", WitnessCompiler.standard(toolchain).version() + ", " + clang.executable());
            tools.put(
                    "libclang",
                    DeclarationReader.parserVersion(toolchain).replaceFirst(" \\(.*", "") + ", " + clang.library());
            return true;
        } catch (ToolException e) {
            tools.put(tools.containsKey("clang") ? "libclang" : "clang", "missing: " + e.getMessage());
            return false;
        }
    }

    private static Reach reach(Target target, Toolchain toolchain, boolean canCompile) {
        boolean lacksBackEnd = canCompile && !toolchain.hasBackEnd(target);
        Execution execution = lacksBackEnd
                ? new Execution.Impossible(
                        "this clang has no back end for " + target.arch().label(), null)
                : Execution.of(target, toolchain);
        List<EvidenceKind> evidence = Arrays.stream(EvidenceKind.values())
                .filter(kind -> canCompile
                        && switch (kind) {
                            case FFM -> true;
                            case COMPILED -> !lacksBackEnd;
                            case EXECUTED -> execution instanceof Execution.Possible;
                            case LIVE -> toolchain.host().is(target);
                            case RECORDED -> false;
                        })
                .toList();
        return new Reach(target, evidence, toolchain.installedHeaders(target), execution);
    }
}
