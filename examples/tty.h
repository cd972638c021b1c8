#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
