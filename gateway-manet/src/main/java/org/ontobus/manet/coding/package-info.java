/** Codes events against the ontology, so that no name goes on the air. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.coding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
