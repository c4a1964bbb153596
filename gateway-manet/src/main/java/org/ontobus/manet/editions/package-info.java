/** Keeps the ontologies that events on the air are coded against, and obtains those that a node lacks. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.editions;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
