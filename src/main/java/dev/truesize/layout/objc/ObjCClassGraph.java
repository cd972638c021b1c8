package dev.truesize.layout.objc;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The three objects that a class makes, and the links between them. */
public record ObjCClassGraph(
        Node instance,
        Node classObject,
        Node metaclass,
        @Nullable Node classSuperclass,
        Node metaclassIsa,
        Node metaclassSuperclass) {
    /** Which of a class's three objects. */
    public enum Role {
        INSTANCE,
        CLASS,
        METACLASS
    }

    /** One object. */
    public record Node(Role role, String className) {
        @Override
        public String toString() {
            return role.name().toLowerCase(Locale.ROOT) + " " + className;
        }
    }

    /** Every metaclass is an instance of the root's metaclass, which itself inherits from the root class. */
    public static ObjCClassGraph of(ObjCClassLayout layout) {
        String name = layout.name();
        String parent = layout.declaration().superclass();
        Node classObject = new Node(Role.CLASS, name);
        return new ObjCClassGraph(
                new Node(Role.INSTANCE, name),
                classObject,
                new Node(Role.METACLASS, name),
                parent == null ? null : new Node(Role.CLASS, parent),
                new Node(Role.METACLASS, layout.lineage().getFirst().name()),
                parent == null ? classObject : new Node(Role.METACLASS, parent));
    }
}
