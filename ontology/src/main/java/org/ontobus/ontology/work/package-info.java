/** Bounds the work, and with it the memory, that one filter or mapping may spend on one event. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.work;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
