/** Draws the manual's plots from its own tables, so that each figure is written down once. */
@NullMarked
package org.ontobus.benchmarks.plotting;

import org.jspecify.annotations.NullMarked;
