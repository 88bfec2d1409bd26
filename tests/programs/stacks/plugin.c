/* A library whose private function lies right behind an exported one. */
int plugin_calls;

void decoy(void)
{
}

__attribute__((noinline)) static void private_step(void (*function)(void))
{
	function();
	plugin_calls++;
}

void call_back(void (*function)(void))
{
	private_step(function);
	plugin_calls++;
}
