/** Finds where the fields of an event are, and answers for those of which that is only partly known. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.locating;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
