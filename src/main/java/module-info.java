/** Predicts how C, C++, Objective-C and Swift types lie in memory, and proves it. */
@SuppressWarnings("requires-automatic")
module dev.truesize {
    requires com.github.luben.zstd_jni;
    requires com.google.gson;
    requires io.github.javadiffutils;
    requires com.palantir.javapoet;
    requires info.picocli;
    requires java.compiler;
    requires java.xml;
    requires jdk.unsupported;
    requires org.apache.commons.csv;
    requires org.tomlj;
    requires transitive org.jspecify;

    exports dev.truesize;

    opens dev.truesize.compare to
            com.google.gson;
    opens dev.truesize.binding to
            com.google.gson;
    opens dev.truesize.check.baseline to
            com.google.gson;
    opens dev.truesize.ffm to
            com.google.gson;
    opens dev.truesize.read.jvm.sandbox to
            com.google.gson;
    opens dev.truesize.profile.result to
            com.google.gson;
    opens dev.truesize.read.project to
            com.google.gson;
}
