/** Makes ordinary events of what rules find, and declares the types that the ontology lacks. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.deriving;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
