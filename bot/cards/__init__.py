"""From a reply to Discord messages: the one place that escapes text and fits Discord's limits."""
