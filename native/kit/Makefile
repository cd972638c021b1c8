# Measures this machine for truesize. It needs only a C compiler:
#
#   make run > recording.txt
#
# Then, anywhere, with the files and options that the kit was made from:
#
#   truesize verify --replay recording.txt
#
# In an iOS app or an XCTest: add every .c, .m and .h file but main.c to the target, call
# truesize_record() from harness.h, and copy the console. Log prefixes do no harm.
#
# CLASSES=1 measures Objective-C classes too. It is the default on a Mac, and elsewhere it needs
# CC=clang and GNU's libobjc. RUNNER names an emulator.

CLASSES ?= $(if $(filter Darwin,$(shell uname -s)),1,0)
SOURCES = main.c record.c recording.c records.c heap.c $(wildcard table_*.c)

ifeq ($(CLASSES)$(wildcard classes.m),1classes.m)
SOURCES += objects.c classes.m
LDLIBS += -lobjc
ifneq ($(shell uname -s),Darwin)
RUNTIME = -fobjc-runtime=gcc -idirafter $(dir $(shell $(CC) $(CFLAGS) -print-file-name=libobjc.a))include
endif
endif

# It is always built anew, as the variables may have changed.
.PHONY: harness run
harness: $(SOURCES)
	@$(CC) -w -fno-builtin -DTRUESIZE_CLASSES=$(CLASSES) $(RUNTIME) $(CFLAGS) $(SOURCES) $(LDFLAGS) $(LDLIBS) -o $@

run: harness
	@$(RUNNER) ./harness
