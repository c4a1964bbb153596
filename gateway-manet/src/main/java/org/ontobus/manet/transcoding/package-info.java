/** Makes an event smaller for a thin link, as its ontology says. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.transcoding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
