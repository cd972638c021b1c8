package dev.truesize.audit.advice;

import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Caveats;
import dev.truesize.model.Location;
import java.util.List;

/** What an audit's account says of a type. */
public record AuditedType(LaidOutType type, String name, Location location, Caveats caveats, boolean isBeyondTheModel) {
    public static List<AuditedType> allOf(Prediction prediction) {
        return prediction.types().stream()
                .map(type ->
                        new AuditedType(type, type.name(), type.location(), type.caveats(), type.isBeyondTheModel()))
                .toList();
    }
}
