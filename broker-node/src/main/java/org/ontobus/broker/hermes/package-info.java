/** Acts on Hermes' type, advertisement and subscription messages. Its publications are read like any other event. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.hermes;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
