/** Keeps the node's own records and messages in Artemis' journals, so that they share its transactions. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.storing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
