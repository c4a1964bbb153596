/** Checks an ontology itself, without any event. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.checking;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
