package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.code.UntypedUse;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.nio.file.Path;
import java.util.List;

/** Hands each class and member to the reader of its style. A binding whose code throws is reported with the failure. */
public final class BindingCollector {
    private final Harvest harvest = new Harvest();
    private final Bytecode bytecode;
    private final Registrars registrars;
    private final ConstantReader constants;
    private final FfmReader ffm;
    private final JnaReader jna;
    private final JnrReader jnr;
    private final JnrStructReader jnrStructs;
    private final LwjglReader lwjgl;

    public BindingCollector(ClassLoader loader, List<Path> classPath) {
        this.bytecode = new Bytecode(classPath);
        this.registrars = new Registrars(loader);
        this.constants = new ConstantReader(loader, harvest);
        this.ffm = new FfmReader(loader, bytecode, harvest);
        this.jna = new JnaReader(new Reflection(loader));
        this.jnrStructs = new JnrStructReader(new Reflection(loader));
        this.jnr = new JnrReader(new Reflection(loader), jnrStructs);
        this.lwjgl = new LwjglReader(bytecode);
    }

    public void read(JavaClass owner) {
        // The other members may run a method that links, which settles its sites.
        for (boolean links : List.of(false, true)) {
            for (JavaClass.Member member : owner.keeping(one -> (one.use() == JavaClass.Use.LINKS) == links)
                    .members()) {
                try {
                    read(owner, member);
                } catch (Throwable failure) {
                    harvest.fail(owner, member, obstacle("reading", failure), failure);
                }
            }
        }
        try {
            readWhole(owner);
        } catch (Throwable failure) {
            harvest.failWhole(owner, obstacle("loading", failure));
        }
    }

    public void skip(JavaClass owner, String obstacle) {
        owner.members().forEach(member -> harvest.fail(owner, member, obstacle, null));
        harvest.failWhole(owner, obstacle);
    }

    public LoadedBindings result() {
        ffm.finish();
        return harvest.result();
    }

    private void read(JavaClass owner, JavaClass.Member member) throws Throwable {
        switch (member.use()) {
            case NUMBER, FLAG, TEXT -> constants.read(owner, member);
            case LAYOUT, DESCRIPTOR, HANDLE -> ffm.readValue(owner, member);
            case LOCAL_LAYOUT -> ffm.readLocalLayouts(owner, member);
            case LINKS -> ffm.readSites(owner, member);
            case JNA_NATIVE -> {
                registrars.optionsOf(owner);
                harvest.add(jna.directlyMapped(owner.name(), member));
            }
            case LWJGL_CALL -> lwjgl.calls(owner, member).forEach(harvest::add);
            case UNTYPED_CALL ->
                harvest.fail(
                        owner,
                        member,
                        UntypedUse.of(bytecode.method(owner, member))
                                .orElseThrow()
                                .reason(),
                        null);
            // A library is read as a whole, and a JNI method's descriptor says all that there is.
            case LIBRARY_METHOD, JNI -> {}
        }
    }

    private void readWhole(JavaClass owner) throws Throwable {
        String name = owner.name();
        switch (owner.role()) {
            case JNA_STRUCTURE -> addLayout(name, jna.structure(name));
            case JNA_LIBRARY -> {
                registrars.optionsOf(owner);
                jna.library(name).forEach(harvest::add);
            }
            case JNA_CALLBACK -> harvest.add(jna.callback(name));
            case JNR_STRUCT -> addLayout(name, jnrStructs.struct(name));
            case JNR_LIBRARY -> jnr.library(name, registrars.optionsOf(owner)).forEach(harvest::add);
            case JNR_CALLBACK -> harvest.add(jnr.callback(name));
            case LWJGL_CALLBACK -> harvest.add(lwjgl.callback(name));
            // The offsets of an LWJGL struct are constants.
            case PLAIN, LWJGL_STRUCT -> {}
        }
    }

    private void addLayout(String className, JavaLayout layout) {
        harvest.add(new LoadedBindings.Layout(className, layout, null, false));
    }

    private static String obstacle(String step, Throwable failure) {
        return failure instanceof Unreadable known
                ? known.reason()
                : step + " it failed: " + Substitutes.describe(failure);
    }
}
