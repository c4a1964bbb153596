/** What a node tells gateways: which events its grid wants, and by which schemas. */
@NullMarked
package org.ontobus.broker.briefing;

import org.jspecify.annotations.NullMarked;
