/** Ontobus beside its peers. Targets are ratios within one run, since rates depend on the machine. */
@NullMarked
package org.ontobus.benchmarks;

import org.jspecify.annotations.NullMarked;
