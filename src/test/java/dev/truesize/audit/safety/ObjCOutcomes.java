package dev.truesize.audit.safety;

/** A class with padding, and the rest of a program. */
abstract class ObjCOutcomes extends Outcomes {
    static final String CLASS = """
            @interface Root { Class isa; } @end
            @interface Loose : Root { @public char a; long b; char c; } @end
            """;
    static final String PROGRAM = "@implementation Root @end\n@implementation Loose @end\nint main(void) {}\n";

    String outcomeOf(String name) {
        return outcomeOf(name, folder, "--advice", "all", "--target", "arm64-macos", "--", "-fno-objc-arc", "-w");
    }
}
