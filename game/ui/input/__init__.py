"""From keys, controllers, the bot and the clock to a game's inputs and ticks."""
