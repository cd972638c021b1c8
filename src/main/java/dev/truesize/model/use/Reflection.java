package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A word, in code that was read or not, by which Objective-C reaches a method or an ivar without its type.
 *
 * @param showsIvars whether the order of a class's own ivars shows too, and not only that of the structs in them and in methods
 */
public record Reflection(String word, boolean showsIvars, Location location) implements Fact {
    private static final Pattern OF_IVARS = Pattern.compile(
            "class_\\w+Ivar\\w*|ivar_get(Offset|TypeEncoding)|object_(\\w+Ivar\\w*|\\w+InstanceVariable\\w*|setClass)|class_setSuperclass"
                    + "|valueWithNonretainedObject|size(OfInstance|InBytes\\w*|OfContent\\w*)|contentSizeOf"
                    // The symbols that the compiler makes for a class.
                    + "|_*(?i:objc_(ivar|class|metaclass|instance_?variables))_.*"
                    // With its implementation, a method can be run on an object of any class.
                    + "|IMP|\\w*[mM]ethodForSelector|(class|method)_\\w+Implementation\\w*|class_(add|replace)Method|objc_msg_lookup\\w*|objc_msgSendSuper\\w*");
    private static final Pattern OF_METHODS = Pattern.compile(
            "(class|object|method|property|protocol|imp|objc|sel)_[a-z]+[A-Z]\\w*|objc_msg\\w*|NSMethodSignature"
                    + "|\\w*[pP]erformSelector\\w*|NSValue|NSPredicate|NSExpression|NSSortDescriptor|\\w*[kK]eyPath\\w*|\\w*[mM]ethodSignatureForSelector|\\w*[vV]alues?ForKey\\w*");
    /** A message that is forwarded is put together again from the encoding of its types. */
    private static final Pattern OF_FORWARDING = Pattern.compile(
            "NSInvocation\\w*|forward(ingTarget|Invocation)\\w*|prepareWithInvocationTarget|NSProxy|\\w*ObjectProxy\\w*|rootProxy\\w*"
                    + "|NS(XPC)?Connection|NSDistantObject|NSProtocolChecker");

    private static final Pattern HARMLESS = Pattern.compile(
            "\\w+_get(Class|ClassName|MetaClass|Name|Superclass|InstanceSize)|class_createInstance|sel_(registerName|getUid|isEqual)|objc_\\w+AssociatedObjects?");

    public static Optional<Reflection> by(String word, Location location) {
        boolean showsIvars = OF_IVARS.matcher(word).matches();
        return showsIvars
                        || OF_FORWARDING.matcher(word).matches()
                        || (OF_METHODS.matcher(word).matches()
                                && !HARMLESS.matcher(word).matches())
                ? Optional.of(new Reflection(word, showsIvars, location))
                : Optional.empty();
    }

    /** For a word in a string. The key {@code isa} changes the class of an object. */
    public static Optional<Reflection> byKey(String word, Location location) {
        return word.equals("isa")
                ? Optional.of(new Reflection(word, true, location))
                : by(word, location).filter(Reflection::showsIvars);
    }

    /** Whether one object may stand in for another. */
    public boolean forwards() {
        return OF_FORWARDING.matcher(word).matches();
    }
}
