/** Keeps an automaton's partial matches in a named window, where Esper tests events against them and times them. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.esper.automata;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
