package dev.truesize.toolchain.process;

import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/**
 * The commands that start a program as the leader of a new process group, and that kill such a group. One signal then
 * reaches every descendant, even one that is forking or has lost its parent. The JDK has a call for neither.
 */
enum ProcessGroups {
    /** macOS has no setsid command, and a minimal Debian no kill command. Perl is part of both systems. */
    PERL,
    /** Other Linux systems, such as Alpine and Fedora, may lack Perl. */
    SETSID;

    private static final String PERL_PATH = "/usr/bin/perl";
    private static final String PERL_LEADER =
            "setpgrp; exec {$ARGV[0]} @ARGV; print STDERR qq(cannot start $ARGV[0]: $!\\n); exit 127";

    static ProcessGroups of(Host host) {
        return Files.isExecutable(host.root().resolve(PERL_PATH.substring(1))) || host.isMac() ? PERL : SETSID;
    }

    /** The program replaces the process that is started, so that process's id is also the group's. */
    List<String> asLeader(List<String> command) {
        List<String> leader =
                switch (this) {
                    case PERL -> List.of(PERL_PATH, "-e", PERL_LEADER, "--");
                    case SETSID -> List.of("setsid");
                };
        return Stream.concat(leader.stream(), command.stream()).toList();
    }

    List<String> kill(long group) {
        return signal("KILL", -group);
    }

    /** A negative id is that of a group. */
    List<String> signal(String name, long id) {
        return switch (this) {
            case PERL -> List.of(PERL_PATH, "-e", "kill $ARGV[0], $ARGV[1]", "--", name, Long.toString(id));
            case SETSID -> List.of("kill", "-s", name, "--", Long.toString(id));
        };
    }
}
