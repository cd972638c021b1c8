package dev.truesize.report.sheet;

import dev.truesize.layout.Part;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.model.swift.SwiftDeclaration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a Swift type, with the property that it stands for.
 *
 * @param owner the layout that has the property
 * @param before the last earlier property that takes room; null if there is none
 */
record SwiftProperty(
        Part.Member part,
        Property property,
        SwiftLayout owner,
        @Nullable Property before) {
    /** {@code parts} has a member for each of the owner's properties, in order. */
    static List<SwiftProperty> of(SwiftLayout owner, List<? extends Part> parts) {
        List<SwiftProperty> pairs = new ArrayList<>();
        Property before = null;
        for (Part part : parts) {
            if (part instanceof Part.Member member) {
                Property property = owner.properties().get(pairs.size());
                pairs.add(new SwiftProperty(member, property, owner, before));
                before = property.size() > 0 ? property : before;
            }
        }
        return pairs;
    }

    List<SwiftProperty> inside(Part.Reach reach) {
        return of(property.layout(), part.parts(reach));
    }

    boolean isPayload() {
        return owner.form() instanceof SwiftLayout.Cases;
    }

    boolean isIndirect() {
        return property.member().storage() == SwiftDeclaration.Storage.BOXED_PAYLOAD;
    }

    /** False if the size is unknown, or only bounded. */
    boolean isSized() {
        return property.sizing() == SwiftLayout.Sizing.MODEL || property.sizing() == SwiftLayout.Sizing.COMPILER;
    }
}
