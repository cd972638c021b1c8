package dev.truesize.model.objc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a class and its metaclass hold, apart from ivars. Methods are given by selector. */
public record ObjCClassContents(
        List<Property> properties, List<String> protocols, List<String> instanceMethods, List<String> classMethods) {
    public static final ObjCClassContents UNKNOWN = new ObjCClassContents(List.of(), List.of(), List.of(), List.of());

    public ObjCClassContents {
        properties = List.copyOf(properties);
        protocols = List.copyOf(protocols);
        instanceMethods = List.copyOf(instanceMethods);
        classMethods = List.copyOf(classMethods);
    }

    /**
     * A property.
     *
     * @param ivar the ivar behind it; null if it has none
     * @param whyNoIvar empty if it has one
     */
    public record Property(
            String name, boolean ofClass, @Nullable String ivar, String whyNoIvar) {}
}
