/** Start a {@link Node} to embed a broker. */
@NullMarked
package org.ontobus.broker;

import org.jspecify.annotations.NullMarked;
