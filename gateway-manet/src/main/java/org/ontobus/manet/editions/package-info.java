/** Keeps the ontologies that events on the air are coded against, and obtains those that a node lacks. */
@NullMarked
package org.ontobus.manet.editions;

import org.jspecify.annotations.NullMarked;
