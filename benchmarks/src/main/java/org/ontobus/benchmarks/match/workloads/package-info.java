/** Subscriptions and events in no engine's form. Seeds are fixed, so that every engine and run gets the same. */
@NullMarked
package org.ontobus.benchmarks.match.workloads;

import org.jspecify.annotations.NullMarked;
