/** Predicts how C structs and Objective-C objects lie in memory, and proves it. */
module dev.truesize {
    requires com.google.gson;
    requires info.picocli;
    requires java.xml;
    requires transitive org.jspecify;

    opens dev.truesize.cli to
            info.picocli;
    opens dev.truesize.toolchain to
            com.google.gson;
}
