package dev.truesize.cli;

import dev.truesize.cli.Options.Many;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.InputException;
import dev.truesize.predict.Predictor;
import dev.truesize.show.MallocReport;
import dev.truesize.show.SizeClassReport;
import dev.truesize.target.Target;
import dev.truesize.witness.live.HostAllocator;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code truesize malloc}. */
final class MallocCommand extends Subcommand {
    private static final Pattern SIZE = Pattern.compile("(?i)(?:0x([0-9a-f]+)|(\\d[\\d_]*)(?:([kmg])(?:ib)?)?)");

    private final Many<String> sizes = options.parameters(
            "SIZE", String.class, "Requests in bytes, such as 129, 0x80 or 32K. With none, the size classes.");
    private final TargetOptions target = new TargetOptions(options);

    MallocCommand() {
        describe("malloc", "Show the block behind each request.");
        examples("truesize malloc 24 129 32K --allocator xzone", "truesize malloc --allocator jemalloc");
    }

    @Override
    int run(Session session) {
        List<Target> targets =
                target.targets().isEmpty() ? List.of(session.host().target()) : target.targets();
        if (targets.size() > 1) {
            throw new InputException("malloc takes one --target");
        }
        Allocator allocator = Predictor.allocatorFor(
                        targets.getFirst(), target.allocatorName(), session.host(), HostAllocator::detected)
                .orElseThrow(() -> new InputException(
                        "the allocator of " + targets.getFirst() + " is unknown; name a profile with --allocator"));
        if (sizes.get().isEmpty()) {
            SizeClassReport classes = new SizeClassReport(allocator);
            session.print(classes::printText, classes::printJson);
            return ExitCode.HELD;
        }
        MallocReport report = new MallocReport(
                allocator, sizes.get().stream().map(MallocCommand::bytes).toList());
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }

    private static long bytes(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) {
            throw new InputException("'" + text + "' is not a size; write it as 129, 0x80, 32K, 2M or 1G");
        }
        int shift = size.group(3) == null
                ? 0
                : 10 * (1 + "kmg".indexOf(size.group(3).toLowerCase(Locale.ROOT)));
        BigInteger bytes = size.group(1) != null
                ? new BigInteger(size.group(1), 16)
                : new BigInteger(size.group(2).replace("_", "")).shiftLeft(shift);
        if (bytes.compareTo(BigInteger.valueOf(Allocator.MAX_REQUEST)) > 0) {
            throw new InputException(text + " is above the limit of 2^60 bytes");
        }
        return bytes.longValueExact();
    }
}
