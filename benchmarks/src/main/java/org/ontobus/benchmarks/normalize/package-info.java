/** From the bytes of an XML event to validated JSON-LD. */
@NullMarked
package org.ontobus.benchmarks.normalize;

import org.jspecify.annotations.NullMarked;
