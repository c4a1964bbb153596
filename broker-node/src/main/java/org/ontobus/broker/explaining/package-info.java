/** What a node is asked, and answers, about the way of an event to a subscription. */
@NullMarked
package org.ontobus.broker.explaining;

import org.jspecify.annotations.NullMarked;
