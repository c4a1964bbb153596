/** Resolves a parsed pattern against the ontology, checks it, and plans its automaton. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.composite.checking;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
