/* What jna-platform binds on Windows, with the macros that it assumes. */
#define UNICODE
#define _UNICODE
#define CERT_CHAIN_PARA_HAS_EXTRA_FIELDS
#define CERT_REVOCATION_PARA_HAS_EXTRA_FIELDS
#define CRYPT_SIGN_MESSAGE_PARA_HAS_CMS_FIELDS
#define CRYPT_VERIFY_MESSAGE_PARA_HAS_EXTRA_FIELDS
#include <windows.h>
