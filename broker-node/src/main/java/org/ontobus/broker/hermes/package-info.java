/** Acts on Hermes' type, advertisement and subscription messages. Its publications are read like any other event. */
@NullMarked
package org.ontobus.broker.hermes;

import org.jspecify.annotations.NullMarked;
