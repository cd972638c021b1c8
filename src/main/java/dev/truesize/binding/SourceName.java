package dev.truesize.binding;

/** Names in Java as reports write them: {@code CLASS#MEMBER}, or a class alone. */
public final class SourceName {
    private SourceName() {}

    public static String owner(String source) {
        return source.contains("#") ? source.substring(0, source.indexOf('#')) : source;
    }

    /** Empty for a class. */
    public static String member(String source) {
        return source.contains("#") ? source.substring(source.indexOf('#') + 1) : "";
    }

    /** Of the innermost class. */
    public static String simpleName(String source) {
        return owner(source).replaceFirst(".*[.$](?=.)", "");
    }

    public static String withoutPackage(String source) {
        return source.substring(owner(source).lastIndexOf('.') + 1);
    }

    /** Whether a source is the one that a user means, who may write a nested class with a dot, or leave out the package. */
    public static boolean isMeantBy(String source, String typed) {
        return member(source).equals(member(typed).replace("()", ""))
                && ("." + owner(source).replace('$', '.'))
                        .endsWith("." + owner(typed).replace('$', '.'));
    }
}
