package dev.truesize.read.source.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCDynamicDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCPropertyDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCProtocolRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSynthesizeDecl;
import static dev.truesize.jextract.libclang.Index_h.CXObjCPropertyAttr_class;

import dev.truesize.model.objc.ObjCClassContents;
import dev.truesize.read.source.parser.Cursor;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a class's properties, protocols and methods, those of its categories included. */
final class ObjCContentsReader {
    private final ObjCClassScan.Parts parts;
    private final Map<String, String> ivarOfProperty = new LinkedHashMap<>();
    private final Set<String> dynamic = new HashSet<>();
    private final Map<String, ObjCClassContents.Property> properties = new LinkedHashMap<>();
    private final Set<String> protocols = new LinkedHashSet<>();
    private final Set<String> instanceMethods = new LinkedHashSet<>();
    private final Set<String> classMethods = new LinkedHashSet<>();

    ObjCContentsReader(ObjCClassScan.Parts parts) {
        this.parts = parts;
    }

    /** The ivar that a {@code @synthesize} names, or the property, whose name and type the ivar then takes. */
    static Cursor backing(Cursor synthesis) {
        List<Cursor> named = synthesis.children(CXCursor_MemberRef());
        return (named.isEmpty() ? synthesis : named.getFirst()).referenced();
    }

    ObjCClassContents read() {
        List<Cursor> implemented = parts.implementation == null
                ? List.of()
                : parts.implementation.cursor().children();
        for (Cursor member : implemented) {
            if (member.is(CXCursor_ObjCSynthesizeDecl())) {
                ivarOfProperty.put(member.name(), backing(member).name());
            } else if (member.is(CXCursor_ObjCDynamicDecl())) {
                dynamic.add(member.name());
            }
        }
        add(parts.declaration.children(), false);
        parts.extensions.forEach(extension -> add(extension.cursor().children(), false));
        add(implemented, false);
        parts.categories.forEach(category -> add(category.children(), true));
        // A protocol's property shows only in its @synthesize.
        ivarOfProperty.forEach(
                (name, ivar) -> properties.putIfAbsent(name, new ObjCClassContents.Property(name, false, ivar, "")));
        return new ObjCClassContents(
                List.copyOf(properties.values()),
                List.copyOf(protocols),
                List.copyOf(instanceMethods),
                List.copyOf(classMethods));
    }

    private void add(List<Cursor> members, boolean inCategory) {
        for (Cursor member : members) {
            if (member.is(CXCursor_ObjCPropertyDecl())) {
                ObjCClassContents.Property property = property(member, inCategory);
                properties.putIfAbsent((property.ofClass() ? "+" : "") + property.name(), property);
            } else if (member.is(CXCursor_ObjCProtocolRef())) {
                protocols.add(member.name());
            } else if (member.is(CXCursor_ObjCInstanceMethodDecl())) {
                instanceMethods.add(member.name());
            } else if (member.is(CXCursor_ObjCClassMethodDecl())) {
                classMethods.add(member.name());
            }
        }
    }

    private ObjCClassContents.Property property(Cursor declaration, boolean inCategory) {
        String name = declaration.name();
        boolean ofClass = declaration.hasPropertyAttribute(CXObjCPropertyAttr_class());
        String ivar = ofClass ? null : ivarOfProperty.get(name);
        String why = ivar != null
                ? ""
                : ofClass
                        ? "a class property"
                        : inCategory
                                ? "in a category"
                                : dynamic.contains(name) ? "@dynamic" : "accessors written or inherited";
        return new ObjCClassContents.Property(name, ofClass, ivar, why);
    }
}
