package com.example;

import dev.truesize.NativeLayout;
import dev.truesize.NativeRecord;
import dev.truesize.NativeType;

/** Lays out a struct for three targets, with no clang. */
public final class DeclareInJava {
    private DeclareInJava() {}

    public static void main(String[] args) {
        NativeRecord event = NativeRecord.struct("event")
                .member("kind", NativeType.CHAR)
                .member("when", NativeType.LONG)
                .bitField("flags", NativeType.INT, 3);
        for (String target : new String[] {"arm64-macos", "x86_64-windows", "i386-linux"}) {
            NativeLayout layout = event.on(target);
            System.out.println(target + ": " + layout.byteSize() + " bytes, " + layout.memoryLayout());
        }
        System.out.println("block on a Mac: " + event.on("arm64-macos").blockSize("xzone"));
    }
}
