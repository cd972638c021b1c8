package dev.truesize.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.cli.ExitCode;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Mismatch;
import dev.truesize.evidence.Quantity;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import dev.truesize.witness.live.LiveObjCRuntime;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WitnessesCanFailTest {
    /** Gives every block 8 bytes more than asked for, on top of glibc's. */
    private static final String GENEROUS_ALLOCATOR = """
            #include <stddef.h>
            void *__libc_calloc(size_t, size_t);
            void *calloc(size_t count, size_t size) { return __libc_calloc(1, count * size + (count * size > FROM && count * size < 99999 ? 8 : 0)); }
            """;

    @TempDir
    Path folder;

    private static Verification verify(Target target, String source) {
        PredictionRequest subject = new PredictionRequest(
                ReadRequest.of(new Input.Text("t.h", source), List.of()),
                List.of(target),
                null,
                ObjCClassLayouts.Assumptions.NONE);
        return Tools.with(toolchain -> new Verifier(toolchain, _ -> {})
                .verify(new VerifyRequest(subject, null, new VerifyRequest.Here(null, null), Set.of(), false)));
    }

    private static List<EvidenceKind> objecting(Verification verification) {
        return verification.targets().getFirst().objecting().stream()
                .map(Evidence::kind)
                .toList();
    }

    @Test
    void theLiveRuntimeCatchesAnIvarThatTheModelMisplaces() {
        Tools.need(LiveObjCRuntime.of(Host.current()).isPresent(), "libobjc");
        Target real = Tools.HOST;
        Target wrong = new Target(
                real.arch(),
                real.os(),
                real.triple(),
                new Shape(4, 4),
                real.maxVectorAlign(),
                real.bitFields(),
                real.defaultAllocator());
        String source = "#import <objc/NSObject.h>\n@interface A : NSObject { char _c; long double _wide; } @end";
        assertThat(objecting(verify(real, source))).isEmpty();
        assertThat(verify(wrong, source).targets().getFirst().ran())
                .filteredOn(ran -> ran.kind() == EvidenceKind.LIVE)
                .flatExtracting(ran -> ran.ofDistinctTypes().mismatches())
                .extracting(Mismatch::figure)
                .contains(new Figure("A", "_wide", Quantity.BIT_OFFSET));
    }

    @Test
    void aWrongRuleInTheModelIsCaught() {
        Target real = Targets.ARM64_IOS;
        Target wrong = new Target(
                real.arch(),
                real.os(),
                real.triple(),
                real.longDouble(),
                real.maxVectorAlign(),
                Target.BitFieldRules.AAPCS,
                real.defaultAllocator());
        String source = Tools.read(Tools.resource("cases/12-unnamed-bit-field-align.h"));
        assertThat(objecting(verify(real, source))).isEmpty();
        Verification verification = verify(wrong, source);
        assertThat(objecting(verification)).containsExactly(EvidenceKind.COMPILED);
        assertThat(ExitCode.of(verification.verdict())).isEqualTo(1);
    }

    @Test
    void aCompilerThatPacksIsCaughtCompiledAndExecuted() {
        Truesize.Run run = Truesize.pipe(
                        "struct s { char c; int i; };",
                        "verify",
                        "-",
                        "--target",
                        Tools.HOST,
                        "--cc",
                        Tools.clangWith(folder, "-fpack-struct=2"),
                        "--format",
                        "json")
                .exits(1);
        assertThat(run.json().get("ok").getAsBoolean()).isFalse();
        assertThat(Truesize.objects(run.target(0), "mismatches"))
                .filteredOn(one -> one.get("figure").getAsString().equals("offset"))
                .extracting(one -> Stream.of("evidence", "type", "member", "predicted", "measured")
                        .map(key -> one.get(key).getAsString())
                        .collect(joining(" ")))
                .containsExactly("compiled struct s i 32 16", "executed struct s i 32 16");
    }

    @Test
    void mismatchesReachTextAndJUnitXml() throws Exception {
        List<Object> args =
                List.of("verify", "-", "--target", "arm64-ios", "--cc", Tools.clangWith(folder, "-fpack-struct"));
        assertThat(Truesize.pipe("struct s { char c; int i; };", args).exits(1).out())
                .containsPattern("struct s +i +bit offset +32 +8")
                .contains("FAILED: 3 mismatches");
        String xml = Truesize.pipe("struct s { char c; int i; };", args, "--format", "junit")
                .exits(1)
                .out();
        var document = javax.xml.parsers.DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        assertThat(document.getDocumentElement().getAttribute("failures")).isEqualTo("1");
        assertThat(document.getElementsByTagName("failure").item(0).getTextContent())
                .contains("struct s, member i: bit offset predicted 32, measured 8");
        assertThat(document.getElementsByTagName("skipped").getLength()).isEqualTo(2);
    }

    @Test
    void theWrongProfileIsCaughtExecutedAndLive() {
        Truesize.Run run = Truesize.pipe(
                        "struct s { char c; };",
                        "verify",
                        "-",
                        "--target",
                        Tools.HOST,
                        "--allocator",
                        "magazine-watch32",
                        "--format",
                        "json")
                .exits(1);
        assertThat(run.evidence(0, "executed").get("mismatched").getAsInt()).isPositive();
        assertThat(run.evidence(0, "live").get("mismatched").getAsInt()).isPositive();
    }

    private Truesize.Run withPreloaded(String source, int from) {
        Tools.needLinux();
        Path library = folder.resolve("allocator.so");
        Tools.clang(
                Tools.HOST,
                "-shared",
                "-fPIC",
                "-DFROM=" + from,
                Tools.write(folder.resolve("allocator.c"), source),
                "-o",
                library);
        return Truesize.run(
                Truesize.hostWith("LD_PRELOAD", library),
                "struct s { char c; };",
                "verify",
                "-",
                "--target",
                Tools.HOST,
                "--format",
                "json");
    }

    @Test
    void anAllocatorThatRoundsDifferentlyIsCaught() {
        JsonObject executed = withPreloaded(GENEROUS_ALLOCATOR, 50_000).exits(1).evidence(0, "executed");
        assertThat(executed.get("allocator").getAsString()).isEqualTo("glibc");
        assertThat(executed.get("mismatched").getAsInt()).isPositive();
    }

    @Test
    void anAllocatorThatFitsNoProfileIsReportedAsUnknown() {
        JsonObject executed = withPreloaded(GENEROUS_ALLOCATOR, 0).exits(0).evidence(0, "executed");
        assertThat(executed.get("allocator").getAsString()).isEqualTo("unknown");
        assertThat(executed.get("notes").toString()).contains("block sizes were not predicted");
    }

    @Test
    void aCallocThatDoesNotZeroIsCaught() {
        String careless =
                "#include <stdlib.h>\n#include <string.h>\nvoid *calloc(size_t n, size_t size) { void *p = malloc(n * size); return n * size == FROM ? p : memset(p, 0, n * size); }";
        assertThat(withPreloaded(careless, 513)
                        .exits(1)
                        .target(0)
                        .get("mismatches")
                        .toString())
                .contains("dirty-bytes");
    }

    @Test
    void requiredEvidenceThatWasSkippedIsExitThree() {
        Truesize.Run run = Truesize.pipe(
                        "struct s { char c; };",
                        "verify",
                        "-",
                        "--target",
                        "arm64-ios",
                        "--require",
                        "compiled,executed")
                .exits(3);
        assertThat(run.out())
                .contains("not compared: required executed evidence on arm64-ios: it was skipped")
                .endsWith("INCOMPLETE: 1 type compared on 1 target, no mismatch; 1 other item not compared.\n");
    }

    @Test
    void comparingNothingIsNoPass() {
        assertThat(Truesize.pipe("int x;", "verify", "-", "--target", "arm64-ios")
                        .refusal())
                .contains("nothing to verify");
    }
}
