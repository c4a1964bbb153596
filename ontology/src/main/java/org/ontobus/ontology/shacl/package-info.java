/** Holds events to the SHACL shapes of their types. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.shacl;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
