-- A database as format 1 wrote it: a finished game, one in play, a lobby and unsent messages.
PRAGMA application_id = 1146438735;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'dudo','m001_games','2026-12-25 02:23:49.030454+00:00');
CREATE TABLE actions (
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            action TEXT NOT NULL,
            auto INTEGER NOT NULL,
            salt TEXT,
            PRIMARY KEY (table_id, seq)
        ) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,0,'{"type":"Roll","dice":[6,3]}',0,NULL);
INSERT INTO "actions" VALUES(1,1,'{"type":"Deal","cups":[[1,4,5,6,6],[1,2,2,5,6]]}',0,'7b46ab4c2c351ce51b64e6dbfabd30f2');
INSERT INTO "actions" VALUES(1,2,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":2}}',0,NULL);
INSERT INTO "actions" VALUES(1,3,'{"type":"Play","seat":1,"move":{"type":"Paso"}}',0,NULL);
INSERT INTO "actions" VALUES(1,4,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,5,'{"type":"Deal","cups":[[1,3,4,4,6],[1,5,6,6]]}',0,'0605b01efe33fc409360e64c3ae0e008');
INSERT INTO "actions" VALUES(1,6,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,7,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,8,'{"type":"Deal","cups":[[1,1,3,5],[2,3,4,6]]}',0,'58f531242a2848eda06ce77823479a8f');
INSERT INTO "actions" VALUES(1,9,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,10,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,11,'{"type":"Deal","cups":[[2,2,3,3],[1,3,6]]}',0,'9bd01a73b935c94a1465bcbfbe275014');
INSERT INTO "actions" VALUES(1,12,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,13,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,14,'{"type":"Deal","cups":[[1,2,6],[3,5,5]]}',0,'cc3fc9b66d4ff0b9aefdbb2ff9496524');
INSERT INTO "actions" VALUES(1,15,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,16,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,17,'{"type":"Deal","cups":[[2,5,6],[1,1]]}',0,'a5e496224b19ba5361e30a0cd886179c');
INSERT INTO "actions" VALUES(1,18,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,19,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,20,'{"type":"Deal","cups":[[2,3],[4,4]]}',0,'09fa9ff7ded704f50c95cfbf05523973');
INSERT INTO "actions" VALUES(1,21,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,22,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,23,'{"type":"Obligar","seat":0,"form":"abierto"}',0,NULL);
INSERT INTO "actions" VALUES(1,24,'{"type":"Deal","cups":[[6],[2,5]]}',0,'7a4856ef6cfb1315a6711252962bd953');
INSERT INTO "actions" VALUES(1,25,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,26,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(2,0,'{"type":"Roll","dice":[4,4]}',0,NULL);
INSERT INTO "actions" VALUES(2,1,'{"type":"Roll","dice":[5,2]}',0,NULL);
INSERT INTO "actions" VALUES(2,2,'{"type":"Deal","cups":[[1,1,2,4,6],[1,2,3,3,5]]}',0,'584891d3e1a967252051d20dcbc36620');
INSERT INTO "actions" VALUES(2,3,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":3}}',0,NULL);
CREATE TABLE chats (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "chats" VALUES(-4,'{"id":-4,"lang":"es"}');
INSERT INTO "chats" VALUES(-3,'{"id":-3,"lang":"es"}');
INSERT INTO "chats" VALUES(100001,'{"id":100001,"client_lang":"es","lessons":{"lesson":"game","pending":[{"drill":"starter"},{"drill":"next_turn"}],"screen":1}}');
INSERT INTO "chats" VALUES(100002,'{"id":100002,"reachable":false}');
CREATE TABLE marks (name TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID
        ;
INSERT INTO "marks" VALUES('alive',1.7981654290598652363e+09);
INSERT INTO "marks" VALUES('outage',0.0);
CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            paced INTEGER NOT NULL,
            rank REAL NOT NULL,
            key TEXT,
            job TEXT NOT NULL,
            UNIQUE (chat, key)
        );
INSERT INTO "outbox" VALUES(96,-3,1,1.79816543171546602245e+09,'board:2','{"type":"Board","table":2}');
INSERT INTO "outbox" VALUES(97,-3,1,1.79816544173678779603e+09,NULL,'{"type":"Send","page":{"text":"🎲 <b>Dudo en corto</b>\nCada cual ve solo sus dados y apuesta cuántos de una pinta hay en toda la mesa. En tu turno subes la apuesta o dudas: se destapa, y quien se equivocó pierde un dado. Gana quien queda con dados.\n1 ases (comodines), 2 tontos, 3 trenes, 4 cuadras, 5 quinas, 6 sextas.\n\n<b>La mesa</b>\n/cacho, /unirme, /bot, /empezar\n/mesa, /dados, /salir, /terminar\n\n<b>Jugar</b>\nCon los botones, o respondiendo a la mesa con <i>3 trenes</i>.\n/apuesta, /dudo, /calzo, /paso, /obligar, /sentido\n\n<b>Entender</b>\n/porque explica lo último que pasó\n/regla contesta tu pregunta\n/reglas, /aprender, /tutor, /pista, /repaso\n\n<b>Lo demás</b>\n/ajustes, /trampa, /ranking, /perfil, /olvidarme","keyboard":[[{"text":"Ver la mesa","data":"t:2:table"},{"text":"¿Por qué?","data":"t:2:why"},{"text":"Trampa","data":"t:2:cheat"}],[{"text":"Salir","data":"t:2:leave"},{"text":"Terminar","data":"t:2:end"}],[{"text":"Aprender","url":"https://t.me/dudo_sandbox_bot?start=learn"},{"text":"Reglas","data":"c:rules"},{"text":"Tutor","data":"c:tutor"},{"text":"Ajustes","data":"c:settings"}],[{"text":"Repaso","data":"c:review"},{"text":"Perfil","data":"c:profile"},{"text":"Ranking","data":"c:ranking"}]]},"reply_to":34,"silent":true}');
CREATE TABLE seats (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(100001,1);
INSERT INTO "seats" VALUES(100002,1);
INSERT INTO "seats" VALUES(100001,2);
INSERT INTO "seats" VALUES(100002,2);
INSERT INTO "seats" VALUES(100001,3);
CREATE TABLE tables (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            topic INTEGER NOT NULL,
            open INTEGER NOT NULL,
            due REAL,
            record TEXT NOT NULL
        );
INSERT INTO "tables" VALUES(1,-3,0,0,NULL,'{"id":1,"chat":-3,"topic":0,"title":"Los del cacho","opener":100001,"settings":{},"status":"finished","seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"Beto","user":100002,"lang":"es"}],"ended":1798165431.514934,"state":{"table":{"dice":[0,2],"phase":"over","turn":1,"opener":1,"round":8,"obliged":[0],"out":[0]},"_cups":[]},"seq":27,"seal":"bc3b459cd08407563dbee9dd49a8432bcc0b67f4e23e7c1f5cfaa9be6e6b8989","step":26,"board_at":1798165431.4782283,"wanted":27,"posted":26,"floor":27,"noted":true,"ruling":26}');
INSERT INTO "tables" VALUES(2,-3,0,1,1.79816903162287211421e+09,'{"id":2,"chat":-3,"topic":0,"title":"Los del cacho","opener":100001,"settings":{},"status":"playing","seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"Beto","user":100002,"lang":"es"}],"rematch_of":1,"state":{"table":{"dice":[5,5],"turn":1,"round":1,"plays":[{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":3}}]},"_cups":[[1,1,2,4,6],[1,2,3,3,5]]},"seq":4,"seal":"1bc7e1f3774e270dc1be2dbb10064b5bb8c69c84b8baa0bff8e8e9eec9218393","deadline":1798169031.622872,"step":2,"board":32,"board_at":1798165431.622872,"wanted":4,"posted":3,"floor":31,"noted":true,"news":[{"type":"Raised","seat":0,"bid":{"type":"Bid","quantity":1,"face":3},"previous":null,"minimum":1,"rule":"bid.first"}],"ruling":1}');
INSERT INTO "tables" VALUES(3,-4,0,1,1.79820143169482398034e+09,'{"id":3,"chat":-4,"topic":0,"title":"Los del cacho","opener":100001,"settings":{},"seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"🤖 Normal","level":"normal"}],"deadline":1798201431.694824,"board":2,"board_at":1798165431.6896698,"posted":1,"floor":1}');
CREATE TABLE updates (id INTEGER PRIMARY KEY, at REAL NOT NULL);
INSERT INTO "updates" VALUES(1,1.7981654290790288448e+09);
INSERT INTO "updates" VALUES(2,1.79816542940719294543e+09);
INSERT INTO "updates" VALUES(3,1.79816542952135562894e+09);
INSERT INTO "updates" VALUES(4,1.79816542984160280226e+09);
INSERT INTO "updates" VALUES(5,1.79816543011554789543e+09);
INSERT INTO "updates" VALUES(6,1.79816543025160908704e+09);
INSERT INTO "updates" VALUES(7,1.79816543043032288544e+09);
INSERT INTO "updates" VALUES(8,1.79816543058624315259e+09);
INSERT INTO "updates" VALUES(9,1.79816543066971421243e+09);
INSERT INTO "updates" VALUES(10,1.79816543091015648841e+09);
INSERT INTO "updates" VALUES(11,1.79816543101823258406e+09);
INSERT INTO "updates" VALUES(12,1.79816543112239122384e+09);
INSERT INTO "updates" VALUES(13,1.798165431174432993e+09);
INSERT INTO "updates" VALUES(14,1.79816543121365928653e+09);
INSERT INTO "updates" VALUES(15,1.79816543124961352351e+09);
INSERT INTO "updates" VALUES(16,1.79816543129043078423e+09);
INSERT INTO "updates" VALUES(17,1.79816543131856322289e+09);
INSERT INTO "updates" VALUES(18,1.79816543135481524467e+09);
INSERT INTO "updates" VALUES(19,1.79816543138934254644e+09);
INSERT INTO "updates" VALUES(20,1.79816543142680501936e+09);
INSERT INTO "updates" VALUES(21,1.79816543145841217041e+09);
INSERT INTO "updates" VALUES(22,1.79816543149471306803e+09);
INSERT INTO "updates" VALUES(23,1.79816543154664134976e+09);
INSERT INTO "updates" VALUES(24,1.79816543156681346894e+09);
INSERT INTO "updates" VALUES(25,1.79816543158563113208e+09);
INSERT INTO "updates" VALUES(26,1.79816543161372876169e+09);
INSERT INTO "updates" VALUES(27,1.79816543163439059253e+09);
INSERT INTO "updates" VALUES(28,1.79816543165038228036e+09);
INSERT INTO "updates" VALUES(29,1.79816543167752933502e+09);
INSERT INTO "updates" VALUES(30,1.79816543169404053693e+09);
INSERT INTO "updates" VALUES(31,1.79816543171482586859e+09);
INSERT INTO "updates" VALUES(32,1.79816543172872781754e+09);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE UNIQUE INDEX tables_open ON tables (chat, topic) WHERE open;
CREATE INDEX tables_chat ON tables (chat, topic);
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX seats_table ON seats (table_id);
CREATE INDEX updates_at ON updates (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',3);
INSERT INTO "sqlite_sequence" VALUES('outbox',97);
COMMIT;
