/** Importing a large XSD, beside compiling it with the JDK. */
@NullMarked
package org.ontobus.benchmarks.importing;

import org.jspecify.annotations.NullMarked;
