/** Why something was not done, in words for the user. */
package io.hivetopn.plan.reason;
