/** Keeps backlogs within their bounds, and refuses what needs something full. */
@NullMarked
package org.ontobus.broker.artemis.bounding;

import org.jspecify.annotations.NullMarked;
