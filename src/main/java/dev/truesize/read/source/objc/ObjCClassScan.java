package dev.truesize.read.source.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_LinkageSpec;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryImplDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSuperClassRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;

import dev.truesize.model.InputException;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.target.Target;
import dev.truesize.toolchain.StandIn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the interface, extensions, categories and implementation of each class in a parse. */
public final class ObjCClassScan {
    private final Map<String, Parts> classes = new LinkedHashMap<>();
    private final Target target;
    private final OwnFiles own;
    private int position;

    /** A block of a class, with its rank among all such blocks of the parse. */
    record Part(Cursor cursor, int position) {}

    /** All the blocks of one class. */
    static final class Parts {
        final String name;
        final Cursor declaration;
        final @Nullable Parts superclass;
        final boolean inProject;
        final boolean inStandIn;
        final boolean inFramework;
        final List<Part> extensions = new ArrayList<>();
        final List<Cursor> categories = new ArrayList<>();

        @Nullable
        Part implementation;

        Parts(Cursor declaration, @Nullable Parts superclass, Target target, OwnFiles own) {
            this.inProject = own.declare(declaration);
            this.name = declaration.name();
            this.declaration = declaration;
            this.superclass = superclass;
            this.inStandIn = declaration.location().file().startsWith(StandIn.DISPLAY_PREFIX);
            // Only Apple's runtime lets a framework keep ivars out of its headers.
            this.inFramework = inStandIn || (target.os().isApple() && declaration.isInSystemHeader() && !inProject);
        }

        /** Those that can declare ivars. */
        List<Cursor> blocks() {
            return Stream.concat(
                            Stream.of(declaration),
                            Stream.concat(extensions.stream(), Stream.ofNullable(implementation))
                                    .map(Part::cursor))
                    .toList();
        }

        boolean isInNamedFile() {
            return declaration.owner().isInNamedFile(declaration.place());
        }
    }

    public ObjCClassScan(TranslationUnit source, Target target, OwnFiles own) {
        this.target = target;
        this.own = own;
        visit(source.topLevel());
    }

    /** Each comes after its superclass. */
    Collection<Parts> classes() {
        return classes.values();
    }

    /**
     * The classes to give an empty implementation, in order. Those of a file with interfaces alone are taken to share
     * one implementation file. Any other is compiled apart, so its subclasses must come before it and not see it.
     */
    public List<String> unimplemented() {
        boolean interfacesAlone = classes.values().stream().allMatch(parts -> parts.implementation == null);
        Map<Boolean, List<String>> together = classes.values().stream()
                .filter(parts -> parts.implementation == null && !parts.inFramework)
                .collect(Collectors.partitioningBy(
                        parts -> interfacesAlone && parts.isInNamedFile(),
                        Collectors.mapping(parts -> parts.name, Collectors.toList())));
        return Stream.concat(
                        together.getOrDefault(true, List.of()).stream(),
                        together.getOrDefault(false, List.of()).reversed().stream())
                .toList();
    }

    private void visit(List<Cursor> siblings) {
        for (Cursor cursor : siblings) {
            if (cursor.is(CXCursor_ObjCInterfaceDecl())) {
                add(cursor);
            } else if (cursor.is(CXCursor_ObjCImplementationDecl())) {
                Parts parts = classes.get(cursor.name());
                if (parts == null || parts.declaration.isAt(cursor)) {
                    throw new InputException(
                            cursor.location(), "no @interface declares " + cursor.name() + "; import its header");
                }
                parts.implementation = new Part(cursor, position++);
            } else if (cursor.is(CXCursor_ObjCCategoryDecl()) || cursor.is(CXCursor_ObjCCategoryImplDecl())) {
                Parts parts = referenced(cursor, CXCursor_ObjCClassRef());
                if (parts != null && cursor.name().isEmpty()) {
                    parts.extensions.add(new Part(cursor, position++));
                } else if (parts != null) {
                    parts.categories.add(cursor);
                }
            } else if (cursor.is(CXCursor_LinkageSpec()) || cursor.is(CXCursor_UnexposedDecl())) {
                visit(cursor.children());
            }
        }
    }

    private Parts add(Cursor declaration) {
        Parts parts = new Parts(declaration, referenced(declaration, CXCursor_ObjCSuperClassRef()), target, own);
        classes.put(parts.name, parts);
        return parts;
    }

    /** A class in a precompiled header is first met when another refers to it. */
    private @Nullable Parts referenced(Cursor cursor, int kind) {
        List<Cursor> references = cursor.children(kind);
        if (references.isEmpty()) {
            return null;
        }
        Parts known = classes.get(references.getFirst().name());
        Cursor definition = references.getFirst().definition();
        return known == null && definition.is(CXCursor_ObjCInterfaceDecl()) ? add(definition) : known;
    }
}
