/** Takes each published message to the router, and keeps those that wait, are retained or are refused. */
@NullMarked
package org.ontobus.broker.artemis.publishing;

import org.jspecify.annotations.NullMarked;
