/** Compilation databases: which compiler each entry runs, for which machine, and what becomes of each of its flags. */
@NullMarked
package dev.truesize.read.project.database;

import org.jspecify.annotations.NullMarked;
